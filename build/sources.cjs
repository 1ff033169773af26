// Plain CommonJS, because every start of the command line in a clone asks this, and must stay quick.
const { readdirSync, statSync } = require('node:fs');

/**
 * Whether a built file is missing, or older than something that it is made from.
 * @param {string} built
 * @param {string[]} sources Files and folders in the project.
 * @returns {boolean}
 */
function isStale(built, sources) {
  const builtAt = statSync(built, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const now = Date.now();
  /** @type {(path: string) => boolean} */
  const hasChanged = (path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    // A folder's time moves when a file leaves it. A time in the future comes from a wrong clock, and would never pass.
    if (!stats || (stats.mtimeMs > builtAt && stats.mtimeMs <= now + 1)) return stats !== undefined;
    return stats.isDirectory() && readdirSync(path).some((name) => hasChanged(`${path}/${name}`));
  };
  return builtAt === 0 || sources.some((source) => hasChanged(`${__dirname}/../${source}`));
}

const OF_COMMAND_LINE = ['assets', 'cli', 'core', 'kernels', 'package.json', 'package-lock.json'];
const OF_EVERYTHING = [...OF_COMMAND_LINE, 'build', 'electron', 'renderer'];

module.exports = { isStale, OF_COMMAND_LINE, OF_EVERYTHING };
