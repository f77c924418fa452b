// These worker tasks read pages that describe a single record.

import { proposeFields } from '../../../core/details/proposal.ts';
import { type Preview, previewOf } from '../../../core/wrappers/training/preview.ts';
import type { Labelled } from '../../../core/wrappers/labels.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';
import { getPage } from './pages.ts';

export interface OwnFields {
  wrapper: Wrapper;
  labelled: Labelled;
  preview: Preview;
}

export async function findOwnFields(key: string): Promise<OwnFields | undefined> {
  const page = await getPage(key);
  const proposal = proposeFields([page]);
  return (
    proposal && {
      wrapper: proposal.wrapper,
      labelled: proposal.labelled[0],
      preview: previewOf(proposal.wrapper, page),
    }
  );
}
