package operator

import (
	"context"

	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
)

// findChassis answers with what chassisRows holds for a host name: the names of its rows, or an error.
func (d *daemons) findChassis(_ context.Context, _ *rest.Config, _ ovsdb.Member, hosts []string) (map[string][]string, error) {
	rows := map[string][]string{}
	for _, host := range hosts {
		switch answer, _ := d.chassisRows.Load(host); answer := answer.(type) {
		case error:
			return nil, answer
		case []string:
			rows[host] = answer
		}
	}
	return rows, nil
}
