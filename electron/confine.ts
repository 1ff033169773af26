import { app, protocol, type Session, type WebPreferences } from 'electron';
import { pageFile } from '../core/app/host/pages.ts';

const SCHEME = 'tieout';
export const HOME = `${SCHEME}://app/`;

export const CONFINED: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  // The spell checker would download dictionaries.
  spellcheck: false,
};

/** Must run before the app is ready. */
export function confineApp(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.commandLine.appendSwitch('disable-background-networking');
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  });
}

/** Lets a session load what `respond` gives, and nothing else from anywhere. */
export function confineSession(session: Session, respond: (url: URL) => Response): void {
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(HOME) && !url.startsWith('devtools:') }),
  );
  session.setPermissionRequestHandler((_contents, permission, decide) =>
    decide(permission === 'clipboard-sanitized-write'),
  );
  session.setPermissionCheckHandler((_contents, permission) => permission === 'clipboard-sanitized-write');
  session.protocol.handle(SCHEME, ({ url }) => respond(new URL(url)));
}

export function windowPage({ pathname }: URL): Response {
  const file = pageFile(pathname, "'none'");
  return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
}
