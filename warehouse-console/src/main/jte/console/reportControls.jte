@import dvdw.api.snapshot.PublishedSnapshot
@import dvdw.console.page.ReportSelection
@import dvdw.console.view.Styles
@param PublishedSnapshot snapshot
@param ReportSelection selection
<%-- Inserted into the header of the owner's report. --%>
<style>$unsafe{Styles.CONTROLS}</style>
@template.console.tabs(currentTab = "Report")
@template.console.reportFilter(snapshot = snapshot, selection = selection)
