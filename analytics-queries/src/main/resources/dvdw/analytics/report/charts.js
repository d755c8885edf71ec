// Renders each chart from its HTML table, so that no data is ever embedded in a script.
(() => {
  const style = getComputedStyle(document.body);
  const [ink, muted, line, teal, mist, amber, rust] = ['ink', 'muted', 'line', 'teal', 'mist', 'amber', 'rust']
    .map(name => style.getPropertyValue('--' + name).trim());
  // An axis measures its labels in its own font, not the chart's.
  const fontFamily = style.fontFamily.replaceAll('"', "'");
  // The margins apply outside the axis labels.
  const grid = { left: 8, right: 8, top: 40, bottom: 4, outerBoundsMode: 'same', outerBoundsContain: 'axisLabel' };
  const legend = { left: 0, top: 0, itemGap: 10, icon: 'circle', itemWidth: 10, itemHeight: 10, textStyle: { color: muted } };
  const createCategoryAxis = (data, overrides) => ({
    type: 'category', data, axisTick: { show: false }, axisLine: { lineStyle: { color: line } }, axisLabel: { color: muted }, ...overrides,
  });
  const createValueAxis = overrides => ({
    type: 'value', axisLabel: { color: muted }, splitLine: { lineStyle: { color: '#efede7' } }, ...overrides,
  });
  const createRowAxis = (data, overflow = 'truncate') => createCategoryAxis(data, {
    inverse: true, axisLine: { show: false },
    // With a line height, a label reserves its full width, so only wrapped labels have one.
    axisLabel: { color: ink, fontFamily, interval: 0, width: innerWidth > 820 ? 160 : 110, overflow, ...(overflow === 'break' && { lineHeight: 14 }) },
  });

  function readTable(table) {
    const rows = [...table.tBodies[0].rows];
    const readPoint = cell => ({ value: cell.dataset.value === undefined ? null : Number(cell.dataset.value), text: cell.textContent });
    return {
      labels: rows.map(row => row.cells[0].textContent),
      isPartial: rows.map(row => row.cells[0].dataset.value === 'partial'),
      series: [...table.tHead.rows[0].cells].slice(1)
        .map(heading => ({ name: heading.textContent, data: rows.map(row => readPoint(row.cells[heading.cellIndex])) })),
    };
  }

  // The formatter returns an element, because ECharts would parse a string as HTML.
  function createTooltip(trigger, formatLines) {
    const formatter = points => Object.assign(document.createElement('div'), { innerText: formatLines(points).join('\n') });
    return { trigger, formatter, confine: true, textStyle: { color: ink, fontSize: 13 } };
  }
  const axisTooltip = createTooltip('axis', points => [
    points[0].name, ...points.filter(point => point.data.text).map(point => `${point.seriesName}  ${point.data.text}`),
  ]);

  // One function per constant of Panel.Type.
  const optionBuilders = {
    TREND: ({ labels, isPartial, series: [rentals, revenue] }) => ({
      height: 320, grid, legend, tooltip: axisTooltip, color: ['#9fd4ca', ink],
      xAxis: createCategoryAxis(labels, { axisLabel: { color: muted, showMaxLabel: true } }),
      yAxis: [createValueAxis(), createValueAxis({ alignTicks: true, axisLabel: { color: ink } })],
      series: [
        { ...rentals, type: 'bar', barMaxWidth: 44, data: rentals.data.map((point, i) => ({ ...point, itemStyle: { opacity: isPartial[i] ? 0.35 : 1 } })) },
        // A partial month is an unconnected point, because a line to it would suggest a sharp decline.
        ...[['line', false], ['scatter', true]].map(([type, showsPartial]) => ({
          name: revenue.name, type, yAxisIndex: 1, symbol: 'circle', symbolSize: 7, lineStyle: { width: 2.5 },
          itemStyle: { opacity: showsPartial ? 0.35 : 1 },
          data: revenue.data.map((point, i) => (isPartial[i] === showsPartial ? point : { value: null })),
        })),
      ],
    }),

    BARS: ({ labels, series: [bars] }) => ({
      height: labels.length * (labels.length > 8 ? 26 : 46), grid: { ...grid, top: 0, right: 56 }, tooltip: axisTooltip, color: [teal],
      xAxis: createValueAxis({ axisLabel: { show: false }, splitLine: { show: false }, max: 'dataMax' }),
      yAxis: createRowAxis(labels, labels.length > 8 ? 'truncate' : 'break'),
      series: [{ ...bars, type: 'bar', barMaxWidth: 30, label: { show: true, position: 'right', color: muted, formatter: point => point.data.text } }],
    }),

    STACKED_BARS: ({ labels, series }) => ({
      height: 340, grid: { ...grid, top: 52 }, legend, tooltip: axisTooltip, color: [teal, '#7fd6c8', amber, rust],
      xAxis: createCategoryAxis(labels),
      yAxis: createValueAxis(),
      series: series.map(stage => ({ ...stage, type: 'bar', stack: 'all', barMaxWidth: 44 })),
    }),

    HEATMAP: ({ labels, series }) => {
      const cells = series.flatMap((column, x) => column.data.map((point, y) => ({ ...point, x, y }))).filter(cell => cell.value !== null);
      const maxValue = Math.max(...cells.map(cell => cell.value), 0.01);
      const maxNameLength = Math.max(...series.map(column => column.name.length));
      const isRotated = series.some(column => /[^\d+]/.test(column.name)) && maxNameLength * series.length > 40;
      const cellWidth = cells.some(cell => !cell.text.endsWith('%') && cell.text.length > 3) ? 36 : 28;
      return {
        height: labels.length * 27 + (isRotated ? 90 : 36), minWidth: series.length * cellWidth + (isRotated ? 190 : 110),
        grid: { ...grid, top: 6, right: isRotated ? 24 : grid.right },
        tooltip: createTooltip('item', ({ data }) => [`${labels[data.y]} · ${series[data.x].name}`, data.text]),
        xAxis: createCategoryAxis(series.map(column => column.name), {
          position: 'top', axisLine: { show: false },
          axisLabel: { color: muted, fontFamily, fontSize: 11, interval: 0, rotate: isRotated ? -35 : 0, width: 130, overflow: 'truncate' },
        }),
        yAxis: createRowAxis(labels),
        visualMap: { show: false, min: 0, max: maxValue, inRange: { color: [mist, '#6bbdb0', '#0b5a54'] } },
        series: [{
          type: 'heatmap', itemStyle: { borderColor: '#fff', borderWidth: 2 },
          label: { show: true, fontSize: 11, formatter: ({ data }) => (data.text.endsWith('%') ? Math.round(data.value[2]) + '%' : data.text) },
          data: cells.map(cell => ({ ...cell, value: [cell.x, cell.y, cell.value], label: { color: cell.value > 0.66 * maxValue ? '#fff' : ink } })),
        }],
      };
    },
  };

  for (const table of document.querySelectorAll('table:not([data-type="TABLE"])')) {
    const { height, minWidth, ...option } = optionBuilders[table.dataset.type](readTable(table));
    const container = Object.assign(document.createElement('div'), { className: 'chart', ariaHidden: 'true' });
    const tableWrapper = Object.assign(document.createElement('div'), { className: 'visually-hidden' });
    container.style.height = height + 'px';
    container.style.minWidth = (minWidth ?? 0) + 'px';
    table.before(container, tableWrapper);
    tableWrapper.append(table);

    const chart = echarts.init(container, null, { renderer: 'svg' });
    chart.setOption({ animation: false, textStyle: { fontFamily }, ...option });
    const resizeChart = () => {
      if (matchMedia('print').matches) return;
      chart.resize();
      container.querySelector('svg').setAttribute('viewBox', `0 0 ${chart.getWidth()} ${chart.getHeight()}`);
    };
    resizeChart();
    addEventListener('resize', resizeChart);
  }
})();
