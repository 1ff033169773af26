import { expect, test } from 'vitest';
import { faultsIn, importsUnder } from '../../build/layers.ts';

const faultsOf = (imports) => faultsIn(new Map(Object.entries(imports))).join('\n');

test.each([
  [{ 'core/read/a.ts': ['core/engine/b.ts'] }, 'read is below engine'],
  [{ 'core/ledger/a.ts': ['core/recon/b.ts'] }, 'does not know reconciliations'],
  [{ 'core/misc/a.ts': [] }, 'in no layer'],
  [{ 'renderer/screens/a/A.tsx': ['renderer/screens/b/B.tsx'] }, 'a screen imports another'],
  [{ 'core/read/a.ts': ['core/read/b.ts'], 'core/read/b.ts': ['core/read/a.ts'] }, 'circle'],
  [{ 'core/read/x/a.ts': ['core/read/y/b.ts'], 'core/read/y/c.ts': ['core/read/x/d.ts'] }, 'circle'],
])('%j is a fault', (imports, fault) => {
  expect(faultsOf(imports)).toContain(fault);
});

test('static, type and late imports are all seen', () => {
  const imports = importsUnder('.');
  expect(imports.get('core/app/map.ts')).toEqual(
    expect.arrayContaining(['core/base/problem.ts', 'core/store/command.ts', 'core/app/demo/commands.ts']),
  );
  expect(faultsIn(imports)).toEqual([]);
});
