import { hash, randomBytes } from 'node:crypto';

const newSecret = (): string => randomBytes(24).toString('base64url');

/** Secrets are kept and looked up by hash, so that the time a lookup takes says nothing of them. */
const digest = (secret: string): string => hash('sha256', secret);

/** Who may call. The address that `serve` prints holds a token, which one tab can swap for a key. */
export class Gate {
  readonly #keys = new Set<string>();
  #token: string | undefined;

  newToken(): string {
    const token = newSecret();
    this.#token = digest(token);
    return token;
  }

  /** A key, if the token is the current one. The token is then spent. */
  enter(token: string): string | undefined {
    if (digest(token) !== this.#token) return undefined;
    this.#token = undefined;
    const key = newSecret();
    this.#keys.add(digest(key));
    return key;
  }

  admits(key: string): boolean {
    return this.#keys.has(digest(key));
  }
}
