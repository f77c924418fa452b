// The worker's jobs for pages about one thing.

import { proposeFields } from '../../../core/wrappers/unlabelled/proposal.ts';
import { type Preview, buildPreview } from '../../../core/wrappers/training/preview.ts';
import type { Labelled } from '../../../core/wrappers/model/labels.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { pageOf } from './pages.ts';

export interface OwnFields {
  wrapper: Wrapper;
  labelled: Labelled;
  preview: Preview;
}

export async function ownFields(key: string): Promise<OwnFields | undefined> {
  const page = await pageOf(key);
  const proposal = proposeFields([page]);
  return (
    proposal && {
      wrapper: proposal.wrapper,
      labelled: proposal.labelled[0],
      preview: buildPreview(proposal.wrapper, page),
    }
  );
}
