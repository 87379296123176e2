// Starts foundation-stratum on loopback behind a made-up chain, and prints one JSON line for each share.
// Arguments: the algorithm, the coinbase's hash, the first difficulty, a TCP port and a TLS port.
"use strict";
const crypto = require("crypto");
const http = require("http");
const net = require("net");

const library = `${process.env.REAL_POOL}/node_modules/foundation-stratum/scripts/main`;
const algorithms = require(`${library}/algorithms`);
const Pool = require(`${library}/pool`);
const [mining, coinbase, ...numbers] = process.argv.slice(2);
const [initial, tcpPort, tlsPort] = numbers.map(Number);

const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, done) {
  return listen.call(this, port, "127.0.0.1", done);
};
algorithms.sha256 = { hash: () => (data) => crypto.createHash("sha256").update(data).digest() };

const randomHash = () => crypto.randomBytes(32).toString("hex");
const address = "1111111111111111111114oLvT2"; // of the hash of all zeros
const template = {
  version: 0x20000000, height: 1000, previousblockhash: randomHash(), bits: "1a00ffff", coinbaseaux: {},
  curtime: Math.floor(Date.now() / 1000), coinbasevalue: 5e9,
  transactions: Array.from({ length: 5 }, () => ({ data: "00", txid: randomHash() })),
};
const results = { getblocktemplate: template, validateaddress: { isvalid: true, address }, submitblock: { code: -1 } };
const answer = ({ id, method }) => ({ id, error: null, result: results[method] ?? { difficulty: 1e7 } });

const node = http.createServer(async (request, response) => {
  let body = "";
  for await (const piece of request) body += piece;
  const calls = JSON.parse(body);
  response.end(JSON.stringify(Array.isArray(calls) ? calls.map(answer) : answer(calls)));
});

node.listen(0, () => {
  // The bounds leave variable difficulty one step to take.
  const difficulty = { initial, minimum: initial / 2, maximum: initial / 2, targetTime: 0.01, retargetTime: 1, variance: 0 };
  const pool = new Pool({
    banning: { enabled: false, time: 600, purgeInterval: 600 },
    ports: [{ port: tcpPort, enabled: true, difficulty }, { port: tlsPort, enabled: true, tls: true, difficulty }],
    settings: { connectionTimeout: 600, jobRebroadcastTimeout: 0.5 },
    primary: {
      address, recipients: [], daemons: [{ host: "127.0.0.1", port: node.address().port }],
      coin: { algorithms: { mining, coinbase, block: "sha256d" }, rewards: {}, version: 1, mainnet: {} },
    },
  }, { tls: { key: "../localhost.key", cert: "../localhost.pem" } },
  (...login) => login.pop()({ error: null, authorized: true }), () => {});
  pool.on("log", (level, text) => level === "error" && console.error(text));
  pool.on("started", () => console.log("{}"));
  pool.on("share", ({ port, difficulty, shareDiff, error, hex }) =>
    console.log(JSON.stringify({ port, difficulty, reached: Number(shareDiff), error, header: hex?.slice(0, 160) })));
  pool.setupPool();
});
