import type { Field } from '../../read/fields/field.ts';
import type { Expression } from '../formulas/expression.ts';
import type { Grain } from '../grain/schema.ts';
import type { NettingPlan } from './netting.ts';
import type { Fill, InputJson } from './schema.ts';

/** Names that a calculation's formulas have besides their row's fields and the earlier determinants. */
export const [THIS_DAY, THIS_HOUR, THIS_NODE] = ['this_day', 'this_hour', 'this_node'];

export interface InputPlan extends Omit<InputJson, 'follows' | 'checks' | 'keys' | 'skip'> {
  name: string;
  fields: ReadonlyMap<string, Field>;
  keys: string[];
  follows?: { input: string; where?: Expression };
  skip?: Expression;
  checks: { holds: Expression; otherwise: string }[];
}

export interface Charge {
  name: string;
  determinant: string;
}

/** A charge as it applies to the rows of one part. */
export interface Pricing {
  charge: Charge;
  /** Text, in the order of the calculation's keys. */
  keys: Expression[];
  price: Expression;
}

export interface Part {
  determinant: string;
  input: InputPlan;
  where?: Expression;
  node?: Expression;
  quantity: Expression;
  byInterval: boolean;
  pricings: Pricing[];
}

/** A checked calculation, with its defaults filled in. */
export interface Calculation {
  iso?: string;
  intervalsPerHour: number;
  round: Grain;
  everyHour: boolean;
  output: { columns: string[]; by: Grain };
  keys: string[];
  fills: Map<string, Fill>;
  inputs: Map<string, InputPlan>;
  determinants: Map<string, Part[]>;
  charges: Charge[];
  netting?: NettingPlan;
}
