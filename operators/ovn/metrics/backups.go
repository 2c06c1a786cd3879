package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Names of the metrics about backups.
const (
	BackupTotal       = prefix + "backup_total"
	BackupDuration    = prefix + "backup_duration_seconds"
	BackupLastSuccess = prefix + "backup_last_success_timestamp_seconds"
	BackupStale       = prefix + "backup_stale_timestamp_seconds"
)

// The label of BackupTotal, and its values.
const (
	LabelResult = "result"

	ResultSucceeded = "succeeded"
	ResultFailed    = "failed"
)

var (
	backups = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: BackupTotal, Help: "Backup Jobs that have succeeded or failed.",
	}, []string{LabelCentral, LabelNamespace, LabelResult})
	backupDurations = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: BackupDuration, Help: "Time from a backup Job's start to its end.", Buckets: prometheus.ExponentialBuckets(1, 2, 13),
	}, []string{LabelCentral, LabelNamespace})
	lastSuccess = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: BackupLastSuccess, Help: "When the last good backup ended. Absent before the first.",
	}, []string{LabelCentral, LabelNamespace})
	stale = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: BackupStale, Help: "When two scheduled backups in a row will have been missed. Absent while they or the central are suspended.",
	}, []string{LabelCentral, LabelNamespace})
)

func init() { ctrlmetrics.Registry.MustRegister(backups, backupDurations, lastSuccess, stale) }

// DateBackups records when a central's last good backup ended and when it will be stale. A nil time has no series.
func DateBackups(central types.NamespacedName, succeeded, staleAt *metav1.Time) {
	for gauge, at := range map[*prometheus.GaugeVec]*metav1.Time{lastSuccess: succeeded, stale: staleAt} {
		if at == nil {
			gauge.DeleteLabelValues(central.Name, central.Namespace)
		} else {
			gauge.WithLabelValues(central.Name, central.Namespace).Set(float64(at.Unix()))
		}
	}
}

// ExpectBackups starts a central's series at zero, so that a rate sees the first run.
func ExpectBackups(central types.NamespacedName) {
	backups.WithLabelValues(central.Name, central.Namespace, ResultSucceeded)
	backups.WithLabelValues(central.Name, central.Namespace, ResultFailed)
	backupDurations.WithLabelValues(central.Name, central.Namespace)
}

// CountBackup records a Job that has ended.
func CountBackup(central types.NamespacedName, failed bool, took time.Duration) {
	result := ResultSucceeded
	if failed {
		result = ResultFailed
	}
	backupDurations.WithLabelValues(central.Name, central.Namespace).Observe(took.Seconds())
	backups.WithLabelValues(central.Name, central.Namespace, result).Inc()
}

// ForgetBackups drops a central's series.
func ForgetBackups(central types.NamespacedName) {
	series := prometheus.Labels{LabelCentral: central.Name, LabelNamespace: central.Namespace}
	backups.DeletePartialMatch(series)
	backupDurations.DeletePartialMatch(series)
	DateBackups(central, nil, nil)
}
