package dashboards

import (
	"encoding/json"

	"github.com/grafana/grafana-foundation-sdk/go/cog"
	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/table"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// Widths, of the 24 columns of a dashboard.
const (
	quarter = 6
	half    = 12
	full    = 24
)

type panel = cog.Builder[dashboard.Panel]

type board struct {
	name, title string
	panels      []panel
}

func (b board) json(o operator) ([]byte, error) {
	namespaces := "label_values(" + o.metric(reconcile.MetricResources) + ", namespace)"
	builder := dashboard.NewDashboardBuilder("Switchyard / "+o.title+" / "+b.title). //nolint:staticcheck // its successor needs Grafana 12
												Uid(o.chart+"-"+b.name).Tags([]string{"switchyard"}).
												Time("now-6h", "now").Refresh("1m").Tooltip(dashboard.DashboardCursorSyncCrosshair).
												Link(dashboard.NewDashboardLinkBuilder("Switchyard").Type(dashboard.DashboardLinkTypeDashboards).Tags([]string{"switchyard"}).AsDropdown(true)).
												WithVariable(dashboard.NewDatasourceVariableBuilder("datasource").Label("Data source").Type("prometheus")).
												WithVariable(dashboard.NewQueryVariableBuilder("namespace").Label("Namespace").Datasource(datasource()).
													Query(dashboard.StringOrMap{String: &namespaces}).Refresh(dashboard.VariableRefreshOnTimeRangeChanged).
													Multi(true).IncludeAll(true).AllValue(".*"))
	for _, p := range b.panels {
		builder.WithPanel(p)
	}
	built, err := builder.Build()
	if err != nil {
		return nil, err
	}
	content, err := json.MarshalIndent(built, "", "  ")
	return append(content, '\n'), err
}

func datasource() common.DataSourceRef {
	return common.DataSourceRef{Type: new("prometheus"), Uid: new("${datasource}")}
}

func query(expr string) *prometheus.DataqueryBuilder {
	return prometheus.NewDataqueryBuilder().RefId("A").Expr(expr)
}

// count is one number, which takes the colour once it is above zero.
func count(title, description, colour, expr string) panel {
	steps := []dashboard.Threshold{{Color: "text"}, {Value: new(1.0), Color: colour}}
	return stat.NewPanelBuilder().Title(title).Description(description).Span(quarter).Height(4).
		Datasource(datasource()).WithTarget(query(expr).Instant()).Decimals(0).
		Thresholds(dashboard.NewThresholdsConfigBuilder().Mode(dashboard.ThresholdsModeAbsolute).Steps(steps))
}

func graph(title, description, unit, legend, expr string) *timeseries.PanelBuilder {
	return timeseries.NewPanelBuilder().Title(title).Description(description).Span(half).Height(8).
		Datasource(datasource()).WithTarget(query(expr).LegendFormat(legend)).Unit(unit).Min(0).
		Legend(common.NewVizLegendOptionsBuilder().ShowLegend(true).DisplayMode(common.LegendDisplayModeList).Placement(common.LegendPlacementBottom))
}

func stacked(graph *timeseries.PanelBuilder) panel {
	return graph.FillOpacity(40).Stacking(common.NewStackingConfigBuilder().Mode(common.StackingModeNormal))
}

// columns are the options of Grafana's "organize" transformation.
type columns struct {
	Exclude map[string]bool   `json:"excludeByName"`
	Rename  map[string]string `json:"renameByName"`
}

// list is a table with a row for each series. Its values are shown only if they have a heading.
func list(title, description, heading, expr string) *table.PanelBuilder {
	return table.NewPanelBuilder().Title(title).Description(description).Span(full).Height(8).
		Datasource(datasource()).WithTarget(query(expr).Instant().Format(prometheus.PromQueryFormatTable)).NoValue("None").
		WithTransformation(dashboard.DataTransformerConfig{Id: "organize", Options: columns{
			Exclude: map[string]bool{"Time": true, "Value": heading == ""},
			Rename:  map[string]string{"Value": heading},
		}})
}
