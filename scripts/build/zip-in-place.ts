// Stands in for the workbook writer's own zip step in the extension. `vite.config.ts` gives the reason.
import { zipSync } from 'fflate';

export default async function zipToArrayBuffer(files: Record<string, Uint8Array>): Promise<ArrayBufferLike> {
  return zipSync(files).buffer;
}
