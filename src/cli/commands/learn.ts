import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { parseWithSchema } from '../../core/json.ts';
import { isWebAddress } from '../../core/page/addresses.ts';
import { learn as learnFrom } from '../../core/wrappers/api.ts';
import { leavesOf } from '../../core/wrappers/catalog.ts';
import { writeWrapper } from '../../core/wrappers/file.ts';
import { LEARNER_NAMES } from '../../core/wrappers/learners.ts';
import { Exit, oneOf, readArguments, UsageError, type Command } from '../command.ts';
import { readJsonFile, checkOutput, writeOutput } from '../files.ts';
import { report } from '../output/terminal.ts';
import { PageLoader, SOURCE_HELP, SOURCE_OPTIONS } from '../sources/loader.ts';
import { learnUnlabelled } from '../../core/details/unlabelled.ts';

const OPTIONS = {
  ...SOURCE_OPTIONS,
  output: { type: 'string', short: 'o' },
  learner: { type: 'string' },
  auto: { type: 'boolean' },
} as const;

const LabelsSchema = v.object({
  examples: v.pipe(
    v.array(
      v.object({
        page: v.string(),
        data: v.custom<object>(
          (data) => typeof data === 'object' && data !== null,
          'The data must be an object.',
        ),
      }),
    ),
    v.nonEmpty('There are no examples.'),
  ),
});

export const learn: Command = {
  summary: 'learn a wrapper from a few labelled examples',
  help: `Learns a wrapper from a few labelled examples.

Usage: gleaner learn LABELS.json -o WRAPPER.json [options]
       gleaner learn --auto PAGE... -o WRAPPER.json [options]

LABELS.json names pages, relative to itself, and gives values as those pages show them:

  {"examples": [{"page": "a.html", "data": {"title": "Oak stool", "tags": ["wood"], "old_price": null}}]}

null or [] means absent here. A name ending in _url is a link or an image address. A list, of values or
of objects, needs only a few of its items, in order.

  -o, --output FILE write the wrapper to a file instead of standard output
  --auto            take pages of one template instead of labels, and find their fields; three are enough
  --learner NAME    ${LEARNER_NAMES.join(', ')}
${SOURCE_HELP}`,

  async run(args) {
    const { values, positionals } = readArguments(args, OPTIONS);
    if (values.auto) {
      if (positionals.length === 0 || values.learner)
        throw new UsageError('Give --auto one or more pages, and no --learner.');
      await checkOutput(values.output, positionals);
      const wrapper = learnUnlabelled(await new PageLoader(values).loadAll(positionals));
      await writeOutput(values.output, writeWrapper(wrapper));
      report(
        `Fields: ${leavesOf(wrapper.fields)
          .map(({ node }) => node.name)
          .join(', ')}.`,
      );
      return Exit.done;
    }
    if (positionals.length !== 1) throw new UsageError('Give one file of labels.');
    const [path] = positionals;
    const learner = oneOf('--learner', values.learner ?? 'stalker', LEARNER_NAMES);
    const { examples } = await readJsonFile(path, (json) => parseWithSchema(LabelsSchema, json));
    const sources = examples.map(({ page }) => (isWebAddress(page) ? page : resolve(dirname(path), page)));
    await checkOutput(values.output, [path, ...sources]);
    const pages = await new PageLoader(values).loadAll(sources);
    const wrapper = learnFrom(
      examples.map(({ page, data }, index) => ({ page: pages[index], data, name: page })),
      { learner },
    );
    for (const { path: names, node } of wrapper.machines ? [] : leavesOf(wrapper.fields)) {
      if (node.rules.length === 0)
        report(`Field "${names.join('.')}" is absent in every example, so it will always be empty.`);
    }
    await writeOutput(values.output, writeWrapper(wrapper));
    return Exit.done;
  },
};
