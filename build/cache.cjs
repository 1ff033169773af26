const { homedir } = require('node:os');
const { join } = require('node:path');

/**
 * A place in Tieout's part of the user's cache folder, where the runtimes that it fetches are kept.
 * @param {string[]} names
 * @returns {string}
 */
function inCache(...names) {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'tieout', ...names);
}

module.exports = { inCache };
