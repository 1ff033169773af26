/** Asks on the terminal. Anything but a yes is a no. */
export async function askYesOrNo(question: string): Promise<boolean> {
  const { createInterface } = await import('node:readline/promises');
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  reader.on('SIGINT', () => process.exit(130));
  const ended = new Promise<string>((resolve) => reader.once('close', () => resolve('')));
  const answer = await Promise.race([reader.question(`${question} [y/N] `).catch(() => ''), ended]);
  reader.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Asks for a passphrase on the terminal without showing it. */
export async function askSecret(prompt: string): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  process.stderr.write(prompt);
  // With no output stream, nothing typed is echoed.
  const reader = createInterface({ input: process.stdin, terminal: true });
  reader.on('SIGINT', () => process.exit(130));
  try {
    return await reader.question('');
  } finally {
    reader.close();
    process.stderr.write('\n');
  }
}
