package metrics

// ProxmoxRequests counts the operator's calls of the Proxmox API. Its labels are namespace, proxmoxcluster and result.
const ProxmoxRequests = "vrouter_operator_proxmox_requests_total"

// The results of ProxmoxRequests.
const (
	ProxmoxSucceeded  = "succeeded"
	ProxmoxRefused    = "refused"
	ProxmoxUnanswered = "unanswered"
)
