/** Some Linux desktops read tags in a notification, and every system obeys the marks that reverse a line. */
function inert(text: string): string {
  return text
    .replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, '')
    .replaceAll('<', '‹')
    .replaceAll('>', '›');
}

export async function notify(id: string, title: string, message: string): Promise<void> {
  const iconUrl = browser.runtime.getURL('icons/128.png');
  await browser.notifications.create(id, {
    type: 'basic',
    iconUrl,
    title: inert(title),
    message: inert(message),
  });
}
