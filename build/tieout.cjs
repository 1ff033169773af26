#!/usr/bin/env node
const { nodeIsTooOld, runUnderNewNode } = require('./node-runtime.cjs');

if (nodeIsTooOld) {
  runUnderNewNode(__filename);
} else {
  const cli = `${__dirname}/../dist/node/cli.js`;
  // Only a fresh clone lacks it. An installed package comes built.
  if (!require('node:fs').existsSync(cli)) require('./set-up.ts').setUp();
  // Through the environment, worker threads share the cache.
  process.env.NODE_COMPILE_CACHE ??= require('./cache.cjs').inCache('compiled');
  require('node:module').enableCompileCache();
  require(cli);
}
