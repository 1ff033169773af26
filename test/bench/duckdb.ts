/** The peer: the least SQL that gives a workload's counts. It validates nothing and stores nothing. */
import { DuckDBInstance } from '@duckdb/node-api';

const side = (file: string): string => `(
  SELECT delivery_date, hour_ending, upper(product_code) product, upper(counterparty_id) party,
    upper(delivery_point) point, volume_mwh volume, price_usd price
  FROM read_csv('${file}', types = {volume_mwh: 'DECIMAL(18,3)', price_usd: 'DECIMAL(18,2)'}))`;

const HOURS = Array.from({ length: 25 }, (_, hour) => `"${hour + 1}"`);

const QUERIES: Record<string, string> = {
  trades: `
    CREATE TABLE result AS SELECT *, CASE
        WHEN theirs.volume IS NULL THEN 'unmatched_internal' WHEN ours.volume IS NULL THEN 'unmatched_external'
        WHEN abs(ours.volume - theirs.volume) > 0.001 THEN 'volume_break'
        WHEN abs(ours.price - theirs.price) > 0.01 THEN 'price_break' ELSE 'reconciled' END status
      FROM ${side('internal.csv')} ours FULL JOIN ${side('external.csv')} theirs
      USING (delivery_date, hour_ending, product, party, point);
    SELECT status, count(*) FROM result GROUP BY ALL`,
  nodal: `
    CREATE TABLE result AS SELECT max("Create date"), "Node identifier", "Observation Date",
        ${HOURS.map((hour) => `arg_max(${hour}, "Create date") ${hour}`).join()}
      FROM read_csv('nodal.csv', types = {${HOURS.map((hour) => `${hour}: 'DECIMAL(18,2)'`).join()}})
      GROUP BY ALL ORDER BY 2, 3;
    COPY result TO 'peer.csv';
    SELECT 'rowsOut', count(*) FROM result`,
  ledger: `
    CREATE TABLE result AS SELECT *, sha256(concat_ws('|', OPERATING_DAY, NODE_ID, SETTLEMENT_CYCLE_ID, REVISION_SEQ, delta))
      FROM (SELECT *,
          AMOUNT - lag(AMOUNT, 1, 0) OVER (PARTITION BY NODE_ID, OPERATING_DAY, SETTLEMENT_CYCLE_ID ORDER BY REVISION_SEQ) delta,
          REVISION_SEQ > 0 AND POSTING_DATE - OPERATING_DAY >
            CASE SETTLEMENT_CYCLE_ID WHEN 'DA' THEN 30 WHEN 'RT' THEN 45 WHEN 'FTR' THEN 60 ELSE 90 END late
        FROM read_csv('settlements.csv', types = {AMOUNT: 'DECIMAL(18,2)'}));
    SELECT if(late, 'held', 'posted'), count(*) FROM result GROUP BY ALL`,
};

const connection = await (await DuckDBInstance.create()).connect();
const rows = (await connection.runAndReadAll(QUERIES[process.argv[2]])).getRows();
console.log(JSON.stringify(Object.fromEntries(rows.map(([name, count]) => [name, Number(count)]))));
