import caiso from '../../assets/profiles/prices/caiso.json' with { type: 'json' };
import ercot from '../../assets/profiles/prices/ercot.json' with { type: 'json' };
import isone from '../../assets/profiles/prices/isone.json' with { type: 'json' };
import miso from '../../assets/profiles/prices/miso.json' with { type: 'json' };
import nyiso from '../../assets/profiles/prices/nyiso.json' with { type: 'json' };
import pjm from '../../assets/profiles/prices/pjm.json' with { type: 'json' };
import spp from '../../assets/profiles/prices/spp.json' with { type: 'json' };

/** The profiles as they are written, in the order in which their layouts are tried. */
export const ISO_DATA = [pjm, miso, nyiso, isone, ercot, caiso, spp];

export const timezoneOfIso = (name: string): string | undefined => ISO_DATA.find(({ iso }) => iso === name)?.timezone;

/** NYISO takes its congestion off the price, where the others add theirs. */
export const subtractsCongestion = (iso: string): boolean => iso === 'NYISO';
