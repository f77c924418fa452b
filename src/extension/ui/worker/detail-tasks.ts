// These worker tasks read pages that describe a single record.

import type { Labelled } from '../../../core/wrappers/model/labels.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { buildPreview, type Preview } from '../../../core/wrappers/training/preview.ts';
import { proposeFields } from '../../../core/wrappers/unlabelled/proposal.ts';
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
      preview: buildPreview(proposal.wrapper, page),
    }
  );
}
