import { framed } from './frame.ts';
import type { Hearing } from './stock.ts';

const LOST_AND_FOUND = [
  ['Grey cat, answers to Pilchard', 'Lost near the lock'],
  ['Bicycle key on a red ribbon', 'Found in Quay Street'],
  ['One oar, freshly varnished', 'Found at Heron Reach'],
  ['Reading glasses in a tin', 'Left in the library'],
];

function row({ docket, subject, date, time, room }: Hearing): string {
  return `<tr><td>${docket}</td><td><a href="/board/${docket}">${subject}</a></td><td>${date}</td><td>${time}</td><td>${room}</td></tr>`;
}

export function boardPage(hearings: readonly Hearing[]): string {
  return framed(
    'Notice board',
    `<h1>Notice board</h1>
    <div class="board">
      <section>
        <h2>Public hearings</h2>
        <table>
          <thead><tr><th>Case</th><th>Subject</th><th>Date</th><th>Time</th><th>Room</th></tr></thead>
          <tbody>${hearings.map(row).join('')}</tbody>
        </table>
      </section>
      <section>
        <h2>Lost and found</h2>
        ${LOST_AND_FOUND.map(([thing, place]) => `<article class="note"><h3>${thing}</h3><p class="place">${place}</p></article>`).join('')}
      </section>
    </div>`,
  );
}

export function hearingPage({ docket, subject, date, time, room }: Hearing): string {
  return framed(
    subject,
    `<article class="prose">
      <h1>${subject}</h1>
      <p>Case ${docket} will be heard on ${date} at ${time}, in the ${room}. Anyone may attend and speak.</p>
    </article>`,
  );
}
