@param String label
@param String value
<div><dt>${label}</dt><dd class="value">${value.isEmpty() ? "–" : value}</dd></div>
