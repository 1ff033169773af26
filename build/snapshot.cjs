// conda-forge's Node lacks the start-up snapshot of the official builds, which costs a tenth of a second a command.
// This makes an empty one, from which Node goes on to run its script as usual.
require('node:v8').startupSnapshot.setDeserializeMainFunction(() => require('node:module').runMain(process.argv[1]));
