package target

import (
	"errors"
	"time"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// Reasons for which a cluster does not resolve. Any other error means that it is registered but cannot be used.
var (
	// ErrNotRegistered means that no registration has the name.
	ErrNotRegistered = errors.New("is not registered")
	// ErrConnecting means that the first attempt to connect with this registration has not ended.
	ErrConnecting = errors.New("is being connected")
)

// Unavailable is the outcome for an error of Resolve. While the first connection is being made the pass is
// postponed, so that neither a restart nor new credentials disturb a settled resource.
func Unavailable(err error) reconcile.Outcome {
	if errors.Is(err, ErrConnecting) {
		return reconcile.Postpone(time.Second)
	}
	return reconcile.Wait(api.ReasonTargetClusterUnavailable, err.Error(), reconcile.PollInterval).AsWarning()
}
