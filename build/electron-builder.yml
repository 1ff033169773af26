appId: app.tieout
directories: { output: release, buildResources: assets/icons }
artifactName: tieout-${version}-${os}-${arch}.${ext}
files:
  - dist
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/node-addon-api'
electronLanguages: [en-US, en]
# better-sqlite3's prebuilt library loads in Electron as it is.
npmRebuild: false
publish: null

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - { ext: tieout, name: Tieout workspace, mimeType: application/x-tieout, role: Editor }

linux:
  target: AppImage
  category: Office;Finance
  # The plain name belongs to the command line.
  executableName: tieout-desktop
# By default its desktop entry turns Chromium's sandbox off.
appImage: { executableArgs: [] }
mac:
  target: dmg
  category: public.app-category.finance
win:
  target: nsis
# For the current user, so that an analyst needs no administrator.
nsis: { oneClick: false, perMachine: false }
