// These worker tasks read pages that describe a single record.

import { getPage } from './pages.ts';
import { proposeFields } from '../../../core/wrappers/unlabelled/proposal.ts';
import { type Preview, buildPreview } from '../../../core/wrappers/training/preview.ts';
import type { Labelled } from '../../../core/wrappers/model/labels.ts';
import type { Wrapper } from '../../../core/wrappers/model/wrapper.ts';
import { proposeFields } from '../../../core/details/proposal.ts';
import { type Preview, previewOf } from '../../../core/wrappers/training/preview.ts';
import type { Labelled } from '../../../core/wrappers/labels.ts';
import type { Wrapper } from '../../../core/wrappers/wrapper.ts';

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
