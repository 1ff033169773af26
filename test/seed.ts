// Every property test takes its seed and its number of cases from here. `npm run fuzz` runs those that import this file.

export const SEED = Number(process.env.TIEOUT_SEED ?? 0);

/** Tests too costly for every run are left to `npm run fuzz`. */
export const IS_FUZZING = process.env.TIEOUT_TIMES !== undefined;

/** So many cases in an ordinary run, and a multiple of that under `npm run fuzz`. */
export const cases = (count: number) => Math.ceil(count * Number(process.env.TIEOUT_TIMES ?? 1));

/** The options of fast-check's `assert` and `sample`. */
export const seeded = (count: number) => ({ seed: SEED, numRuns: cases(count) });

/** Checks one case for each of a row of seeds, and names the seed that fails. */
export async function forSeeds(count: number, check: (seed: number) => unknown) {
  for (let seed = SEED; seed < SEED + cases(count); seed++) {
    await Promise.try(check, seed).catch((error) => {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    });
  }
}
