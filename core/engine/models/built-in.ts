import checkout from '../../../assets/models/checkout.json' with { type: 'json' };
import clearing from '../../../assets/models/clearing.json' with { type: 'json' };
import ercot from '../../../assets/models/ercot.json' with { type: 'json' };
import pjm from '../../../assets/models/pjm.json' with { type: 'json' };
import statement from '../../../assets/models/statement.json' with { type: 'json' };
import tolerance from '../../../assets/models/tolerance.json' with { type: 'json' };
import tradeCapture from '../../../assets/models/trade-capture.json' with { type: 'json' };
import trades from '../../../assets/models/trades.json' with { type: 'json' };
import type { ModelJson } from './schema.ts';

export const BUILT_IN_MODELS: ReadonlyMap<string, ModelJson> = new Map(
  [trades, tradeCapture, tolerance, statement, pjm, ercot, checkout, clearing].map((model) => [
    model.name,
    model as ModelJson,
  ]),
);
