package ovsdb

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/client-go/rest"
)

// hostsPerQuery keeps a query within the size of one argument, and its answer within maxOutput.
const hostsPerQuery = 100

// Member is a database member's container, and the ovsdb-client options and remote that reach the member from there.
type Member struct {
	Namespace, Pod, Container string
	Options                   []string
	Remote                    string
}

// FindChassis asks a Southbound member for the names of the Chassis rows that carry each of the host names.
type FindChassis func(ctx context.Context, cluster *rest.Config, member Member, hosts []string) (map[string][]string, error)

// QueryChassis is the FindChassis that runs ovsdb-client in the member's container.
func QueryChassis(ctx context.Context, cluster *rest.Config, member Member, hosts []string) (map[string][]string, error) {
	rows := map[string][]string{}
	for batch := range slices.Chunk(hosts, hostsPerQuery) {
		query := []any{"OVN_Southbound"}
		for _, host := range batch {
			query = append(query, map[string]any{
				"op": "select", "table": "Chassis", "where": [][]string{{"hostname", "==", host}}, "columns": []string{"name", "hostname"},
			})
		}
		text, err := json.Marshal(query)
		if err != nil {
			return nil, err
		}
		answer, err := run(ctx, cluster, Daemon{Namespace: member.Namespace, Pod: member.Pod, Container: member.Container},
			"ovsdb-client", slices.Concat(member.Options, []string{"transact", member.Remote, string(text)}))
		if err == nil {
			err = collectChassis(answer, rows)
		}
		if err != nil {
			return nil, fmt.Errorf("asking %s for Chassis rows: %w", member.Pod, err)
		}
	}
	return rows, nil
}

func collectChassis(answer string, rows map[string][]string) error {
	var results []struct {
		Rows           []struct{ Name, Hostname string }
		Error, Details string
	}
	if err := json.Unmarshal([]byte(answer), &results); err != nil {
		return err
	}
	for _, result := range results {
		if result.Error != "" {
			return fmt.Errorf("%s: %s", result.Error, result.Details)
		}
		for _, row := range result.Rows {
			rows[row.Hostname] = append(rows[row.Hostname], row.Name)
		}
	}
	return nil
}
