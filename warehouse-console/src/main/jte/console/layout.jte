@import dvdw.console.view.Styles
@import gg.jte.Content
@param String tab
@param String overline
@param String title
@param Content header = null
@param Content main = null
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title} · dvdw</title>
<style>$unsafe{Styles.ALL}</style>
</head>
<body>
<header class="page-header">
  @template.console.tabs(currentTab = tab)
  <div class="column">
    <p class="overline">${overline}</p>
    <h1>${title}</h1>
    ${header}
  </div>
</header>
<main class="column">${main}</main>
</body>
</html>
