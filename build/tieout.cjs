#!/usr/bin/env node
const { nodeIsTooOld, runUnderNewNode } = require('./node-runtime.cjs');

if (nodeIsTooOld) {
  runUnderNewNode(__filename);
} else {
  const cli = `${__dirname}/../dist/node/cli.js`;
  // An installed package comes built, and without the means to build.
  if (require('node:fs').existsSync(`${__dirname}/set-up.ts`)) {
    const { isStale, OF_COMMAND_LINE } = require('./sources.cjs');
    if (isStale(cli, OF_COMMAND_LINE)) require('./set-up.ts').setUp();
  }
  // Through the environment, worker threads share the cache.
  process.env.NODE_COMPILE_CACHE ??= require('./cache.cjs').inCache('compiled');
  require('node:module').enableCompileCache();
  require(cli);
}
