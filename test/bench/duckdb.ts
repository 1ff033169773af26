/**
 * The peer: DuckDB doing a workload's own work. It sorts its result, hashes it where Tieout does, and writes it.
 * It validates no row, and keeps no source file, log or queue of breaks.
 */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';

const KEY = 'delivery_date, hour_ending, product, party, point';
const side = (file: string): string => `(
  SELECT DISTINCT trade_id, delivery_date, hour_ending, upper(product_code) product, upper(counterparty_id) party,
    upper(delivery_point) point, volume_mwh volume, price_usd price
  FROM read_csv('${file}', types = {volume_mwh: 'DECIMAL(18,3)', price_usd: 'DECIMAL(18,2)'}))`;

const HOURS = Array.from({ length: 25 }, (_, hour) => `"${hour + 1}"`);

const storedPrices = (market: string): string => `
  CREATE TABLE ${market} AS SELECT pnode_name node, began::DATE operating_day, hour(began) + 1 hour_ending,
      minute(began) // 5 + 1 "interval", system_energy_price_${market}::DECIMAL(12,6) energy,
      congestion_price_${market}::DECIMAL(12,6) congestion, marginal_loss_price_${market}::DECIMAL(12,6) loss
    FROM (SELECT *, strptime(datetime_beginning_ept, '%m/%d/%Y %I:%M:%S %p') began FROM read_csv('${market}.csv', all_varchar = true));
  COPY ${market} TO 'peer-${market}.parquet'`;
const withdrawals = (name: string): string => `
  CREATE TABLE ${name} AS SELECT * EXCLUDE mwh, if(kind = 'GEN', -mwh, mwh) mwh
    FROM read_csv('${name}.csv', types = {mwh: 'DECIMAL(24,3)'})`;
/** DuckDB divides decimals as doubles, so a twelfth is rounded in whole numbers. */
const charges = (twelfths: string, from: string): string => `
  SELECT operating_day, hour_ending, part, sign(units) * ((abs(units) + 60000000) // 120000000) cents FROM (UNPIVOT (
    SELECT operating_day, hour_ending, (sum((${twelfths}) * COLUMNS('^(energy|congestion|loss)$')) * 1000000000)::HUGEINT
    FROM ${from} GROUP BY ALL) ON energy, congestion, loss INTO NAME part VALUE units)`;

const QUERIES: Record<string, string> = {
  trades: `
    CREATE TABLE result AS SELECT *, theirs.volume * theirs.price - ours.volume * ours.price impact, CASE
        WHEN theirs.volume IS NULL THEN 'unmatched_internal' WHEN ours.volume IS NULL THEN 'unmatched_external'
        WHEN abs(ours.volume - theirs.volume) > 0.001 THEN 'volume_break'
        WHEN abs(ours.price - theirs.price) > 0.01 THEN 'price_break' ELSE 'reconciled' END status
      FROM ${side('internal.csv')} ours FULL JOIN ${side('external.csv')} theirs USING (${KEY}) ORDER BY ${KEY};
    COPY result TO 'peer.csv';
    COPY result TO 'peer.parquet';
    SELECT status, count(*) FROM result GROUP BY ALL`,
  nodal: `
    CREATE TABLE result AS SELECT max("Create date"), "Node identifier", "Observation Date",
        ${HOURS.map((hour) => `arg_max(${hour}, "Create date") ${hour}`).join()}
      FROM read_csv('nodal.csv', types = {${HOURS.map((hour) => `${hour}: 'DECIMAL(18,2)'`).join()}})
      GROUP BY ALL ORDER BY 2, 3;
    COPY result TO 'peer.csv';
    SELECT 'rowsOut', count(*) FROM result`,
  ledger: `
    CREATE TABLE result AS SELECT *, sha256(concat_ws('|', OPERATING_DAY, NODE_ID, SETTLEMENT_CYCLE_ID, REVISION_SEQ, delta)) seal
      FROM (SELECT *,
          AMOUNT - lag(AMOUNT, 1, 0) OVER (PARTITION BY NODE_ID, OPERATING_DAY, SETTLEMENT_CYCLE_ID ORDER BY REVISION_SEQ) delta,
          REVISION_SEQ > 0 AND POSTING_DATE - OPERATING_DAY >
            CASE SETTLEMENT_CYCLE_ID WHEN 'DA' THEN 30 WHEN 'RT' THEN 45 WHEN 'FTR' THEN 60 ELSE 90 END late
        FROM read_csv('settlements.csv', types = {AMOUNT: 'DECIMAL(18,2)'}));
    COPY result TO 'peer.parquet';
    SELECT if(late, 'held', 'posted'), count(*) FROM result GROUP BY ALL`,
  settlement: `
    ${storedPrices('da')}; ${storedPrices('rt')}; ${withdrawals('schedule')}; ${withdrawals('meter')};
    CREATE TABLE result AS ${charges('12 * mwh', 'schedule JOIN da USING (node, operating_day, hour_ending)')}
      UNION ALL ${charges(
        '12 * meter.mwh - schedule.mwh',
        'meter JOIN rt USING (node, operating_day, hour_ending, "interval") JOIN schedule USING (node, operating_day, hour_ending)',
      )} ORDER BY ALL;
    COPY result TO 'peer.csv';
    SELECT 'total', sum(cents) * 0.01 FROM result`,
};

const job = process.argv[2];
const connection = await (await DuckDBInstance.create()).connect();
const rows = (await connection.runAndReadAll(QUERIES[job])).getRows();
const sha256 = job === 'trades' ? hash('sha256', readFileSync('peer.csv')) : undefined;
console.log(
  JSON.stringify({ sha256, figures: Object.fromEntries(rows.map(([name, figure]) => [name, String(figure)])) }),
);
