import { writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { loadDataset } from './regions/dataset.ts';
const d = await loadDataset(process.argv[2]);
for (const c of d.cases) { const b = Math.max(0,...c.example.candidates.map(x=>x.quality)); if (c.example.hasList && b<0.97) console.log(c.id,c.page.source,b.toFixed(2), c.example.candidates.length); }
console.log(d.examples.filter(e=>e.site==='invented'&&e.hasList&&Math.max(0,...e.candidates.map(x=>x.quality))<1).length);
writeFileSync('/tmp/ds.bin', serialize(d));
