// The way in for every npm script: `node build/launch.cjs TASK`, from any Node since 20.
const { nodeIsTooOld, runUnderNewNode } = require('./node-runtime.cjs');

if (nodeIsTooOld) runUnderNewNode(__filename);
else require('./tasks.ts');
