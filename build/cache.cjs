const { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } = require('node:fs');
const { dirname, join } = require('node:path');

/**
 * A place in Tieout's part of the user's cache folder, where the runtimes that it fetches are kept.
 * @param {string[]} names
 * @returns {string}
 */
function inCache(...names) {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  // On Windows the data folder is its neighbour.
  if (LOCALAPPDATA && !XDG_CACHE_HOME) return join(LOCALAPPDATA, 'tieout/Cache', ...names);
  const usual = join(HOME || require('node:os').homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
  return join(XDG_CACHE_HOME || usual, 'tieout', ...names);
}

/**
 * Makes a file or folder whole or not at all, also when two first starts race to make it.
 * @param {string} path
 * @param {(scratch: string) => string} make Works in an empty folder, and gives the path of what to keep.
 * @returns {void}
 */
function makeWhole(path, make) {
  mkdirSync(dirname(path), { recursive: true });
  const scratch = mkdtempSync(`${path}.partial-`);
  try {
    renameSync(make(scratch), path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

module.exports = { inCache, makeWhole };
