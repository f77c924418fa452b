import * as v from 'valibot';

const index = v.pipe(v.number(), v.integer(), v.minValue(0));

export const MarkSchema = v.object({
  kind: v.picklist(['addition', 'change', 'deletion']),
  quote: v.string(),
  line: index,
  stretches: v.array(v.pipe(v.tuple([index, index]), v.readonly())),
  removed: v.string(),
});
