@import dvdw.console.graph.Graph
@import java.util.Comparator
@param Graph graph
<div class="scroll"><div class="graph" style="width: ${graph.width()}px; height: ${graph.height()}px">
  <svg width="${graph.width()}" height="${graph.height()}" aria-hidden="true">
    @for(var cssClasses : new String[] {"edge", "edge traversed", "edge failure", "edge failure traversed"})
      <marker id="${cssClasses.replace(' ', '-')}" class="${cssClasses}" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
    @endfor
    <%-- Traversed edges come last, so that they are painted on top. --%>
    @for(var edge : graph.edges().stream().sorted(Comparator.comparing(Graph.Edge::isTraversed)).toList())
      !{var cssClasses = "edge" + (edge.isOnFailure() ? " failure" : "") + (edge.isTraversed() ? " traversed" : "");}
      <path class="${cssClasses}" d="${edge.path()}" marker-end="url(#${cssClasses.replace(' ', '-')})"><title>${edge.title()}</title></path>
    @endfor
  </svg>
  @for(var heading : graph.headings())
    <h4 style="left: ${heading.x()}px">${heading.text()}</h4>
  @endfor
  @for(var node : graph.nodes())
    <a class="node ${node.status().getCssClass()}" data-step="${node.step()}" href="${node.link()}" title="${node.step()}: ${node.status().getLabel()}"
       style="left: ${node.bounds().x()}px; top: ${node.bounds().y()}px; width: ${node.bounds().width()}px; height: ${node.bounds().height()}px">
      <b>${node.label()}</b>
      @for(var line : node.detailLines())
        <span>${line}</span>
      @endfor
    </a>
  @endfor
</div></div>
