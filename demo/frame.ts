/** The header and footer around every page. All content is the site's own, so nothing needs escaping but `&`. */
export function framed(title: string, content: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${title} · Millbrook</title>
<link rel="stylesheet" href="/style.css">
<link rel="icon" href="/pictures/101.svg">
<header>
  <a class="brand" href="/">Millbrook</a>
  <nav><a href="/">Shop</a> <a href="/board">Notice board</a> <a href="/about">About</a></nav>
  <form method="post" class="switches"><button formaction="/change">Change something</button> <button formaction="/redesign">Redesign</button></form>
</header>
<main>${content}</main>
<footer>
  <p>An invented town, for trying Gleaner. Nothing here is for sale. Page generated at ${new Date().toLocaleTimeString('en-GB')}.</p>
  <a href="/about">How to practise</a> <a href="/board">Town notices</a>
</footer>
</html>`.replaceAll(' & ', ' &amp; ');
}

export const ABOUT_PAGE = framed(
  'About',
  `<article class="prose">
    <h1>A place to practise</h1>
    <p>Millbrook is an invented town with one shop and one notice board. It runs on your own computer, so you can
    try anything here without troubling a real site.</p>
    <p>Open the shop and click Gleaner's button in the toolbar, or press Alt+Shift+G. The products are outlined and
    numbered, and the popup shows them as a table that you can export.</p>
    <p>Under Train, label a record to teach it exactly the fields that you want. Under Changes, have it remember this
    site; then press “Change something”, and see what it marks. “Redesign” rebuilds the shop, so that a wrapper
    has something to repair.</p>
    <p>This page is only prose. Gleaner should tell you that there is no list on it.</p>
  </article>`,
);
