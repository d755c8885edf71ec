@import dvdw.console.view.DisplayStatus
@param DisplayStatus status
<span class="badge ${status.getCssClass()}">${status.getLabel()}</span>
