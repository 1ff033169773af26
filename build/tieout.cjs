#!/usr/bin/env node
require('node:module').enableCompileCache();
require('../dist/node/cli.js');
