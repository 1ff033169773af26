// Runs on Node 20 and before any package is installed, so it is plain CommonJS with no dependency.
const { existsSync, writeFileSync } = require('node:fs');
const { delimiter, dirname, join } = require('node:path');
const { inCache, makeWhole } = require('./cache.cjs');

const MAJOR = 24;
const REFUSED = 2;
const NODE = process.platform === 'win32' ? 'node.exe' : 'bin/node';

const nodeIsTooOld = Number.parseInt(process.versions.node) < MAJOR;

/**
 * @param {string} folder
 * @returns {void}
 */
function fetchNode(folder) {
  const { execFileSync } = require('node:child_process');
  console.error(`Tieout needs Node ${MAJOR}, and this is ${process.version}. Fetching it once, into ${folder}`);
  try {
    makeWhole(folder, (scratch) => {
      const prefix = join(scratch, 'node');
      const args = ['create', '--quiet', '--yes', '--prefix', prefix, '-c', 'conda-forge', `nodejs=${MAJOR}`];
      execFileSync('micromamba', args, { stdio: ['ignore', 'ignore', 'inherit'] });
      return prefix;
    });
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    console.error(code === 'ENOENT' ? 'That needs micromamba, which is not installed.' : `That failed: ${message}`);
    console.error(`  Install Node ${MAJOR} or later from https://nodejs.org, then try again.`);
    process.exit(REFUSED);
  }
}

/**
 * conda-forge's Node lacks the start-up snapshot of the official builds, which costs each thread a twentieth of a second.
 * The script stays empty: one that loads node:v8 gives a snapshot under which a worker that loads node:net aborts.
 * @param {string} node
 * @param {string} snapshot
 * @returns {void}
 */
function makeSnapshot(node, snapshot) {
  makeWhole(snapshot, (scratch) => {
    writeFileSync(join(scratch, 'empty.cjs'), '');
    const args = ['--snapshot-blob', 'made', '--build-snapshot', 'empty.cjs'];
    require('node:child_process').execFileSync(node, args, { cwd: scratch });
    return join(scratch, 'made');
  });
}

/**
 * Runs a script with this process's arguments under a Node that is new enough, and ends as it ends.
 * @param {string} script
 * @returns {void}
 */
function runUnderNewNode(script) {
  const folder = inCache(`node-${MAJOR}`);
  const node = join(folder, NODE);
  if (!existsSync(node)) fetchNode(folder);
  const snapshot = join(folder, 'empty.blob');
  if (!existsSync(snapshot)) makeSnapshot(node, snapshot);
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  const args = ['--snapshot-blob', snapshot, '--', script, ...process.argv.slice(2)];
  const child = require('node:child_process').spawn(node, args, { stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => child.kill(signal));
  }
  child.on('exit', (status, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    else process.exit(status);
  });
}

module.exports = { nodeIsTooOld, runUnderNewNode };
