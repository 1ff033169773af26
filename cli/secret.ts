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
