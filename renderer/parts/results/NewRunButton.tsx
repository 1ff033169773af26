import { FilePlus2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../Button.tsx';
import { navigate } from '../navigation.ts';

export const NewRunButton = (): ReactNode => (
  <Button variant="primary" icon={FilePlus2} onClick={() => navigate('new-run')}>
    New run
  </Button>
);
