@param String title
@param String message
@template.console.layout(tab = "", overline = "Console", title = title, main = @`
  <section class="panel"><p class="message">${message}</p></section>
`)
