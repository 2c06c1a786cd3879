package ask

import (
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Reasons for the lack of an answer, beside the operator's own.
const (
	reasonNotAsked = "NotAsked"
	reasonUnseen   = "Unseen"
	reasonDeleted  = "Deleted"
)

// Answer is a router's preview, or why there is none.
type Answer struct {
	Preview         *v1.Preview
	Reason, Message string

	// final means that waiting would bring nothing more.
	final bool
}

var (
	notSent = Answer{Reason: reasonNotAsked, Message: "The time ran out, or the command was interrupted"}
	unseen  = Answer{Reason: reasonUnseen, Message: "The operator has not reported. Check that it runs and watches this namespace, or raise --timeout"}
	deleted = Answer{Reason: reasonDeleted, Message: "The VRouterConfig that asks was deleted before the router answered", final: true}
)

func answerOf(config *v1.VRouterConfig) Answer {
	current := func(name string) *metav1.Condition {
		if found := meta.FindStatusCondition(config.Status.Conditions, name); found != nil && found.ObservedGeneration == config.Generation {
			return found
		}
		return nil
	}
	previewed, stalled := current(v1.ConditionPreviewed), current(api.ConditionStalled)
	switch {
	case previewed != nil && previewed.Status == metav1.ConditionTrue && config.Status.Preview != nil:
		return Answer{Preview: config.Status.Preview, final: true}
	case stalled != nil && stalled.Status == metav1.ConditionTrue:
		return Answer{Reason: stalled.Reason, Message: stalled.Message, final: true}
	case previewed != nil:
		return Answer{Reason: previewed.Reason, Message: previewed.Message}
	default:
		return unseen
	}
}
