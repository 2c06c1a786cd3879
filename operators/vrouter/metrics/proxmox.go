package metrics

import "github.com/prometheus/client_golang/prometheus"

// ProxmoxRequests counts the operator's calls of the Proxmox API. Its labels are namespace, proxmoxcluster and result.
const ProxmoxRequests = "vrouter_operator_proxmox_requests_total"

// The results of ProxmoxRequests.
const (
	ProxmoxSucceeded  = "succeeded"
	ProxmoxRefused    = "refused"
	ProxmoxUnanswered = "unanswered"
)

// NewProxmoxRequests is ProxmoxRequests.
func NewProxmoxRequests() *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: ProxmoxRequests, Help: "Calls of the Proxmox API that succeeded, were refused or went unanswered. Each endpoint that is tried counts.",
	}, []string{"namespace", "proxmoxcluster", "result"})
}
