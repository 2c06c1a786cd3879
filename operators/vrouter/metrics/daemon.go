// Package metrics names the metrics of the router programs.
package metrics

const daemonPrefix = "vrouter_daemon_"

// Names of vrouter-daemon's metrics.
const (
	DaemonAgents            = daemonPrefix + "agents"
	DaemonRefusals          = daemonPrefix + "refusals_total"
	DaemonRequests          = daemonPrefix + "requests_total"
	DaemonRequestDuration   = daemonPrefix + "request_duration_seconds"
	DaemonRedisUp           = daemonPrefix + "redis_up"
	DaemonCertificateExpiry = daemonPrefix + "certificate_expiration_timestamp_seconds"
)

// Labels of vrouter-daemon's metrics, and the values of LabelRefusal.
const (
	LabelMethod  = "method"
	LabelCode    = "code"
	LabelRole    = "role"
	LabelRefusal = "reason"

	RefusalHandshake = "handshake"
	RefusalIdentity  = "identity"
	RefusalDuplicate = "duplicate"
	RefusalMessage   = "message"
)
