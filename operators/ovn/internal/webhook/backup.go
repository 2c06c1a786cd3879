package webhook

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/switchyard-operators/switchyard/internal/common/check"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/backup"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/s3"
)

var backupPath = field.NewPath("spec", "backup")

func checkBackup(spec *v1alpha1.BackupSpec) field.ErrorList {
	errs := checkSchedule(backupPath.Child("schedule"), spec.EffectiveSchedule())
	if spec.S3 == nil {
		return errs
	}
	if _, err := s3.Host(spec.S3.Endpoint); err != nil {
		errs = append(errs, field.Invalid(backupPath.Child("s3", "endpoint"), field.OmitValueType{}, err.Error()))
	}
	secret := spec.S3.CredentialsSecretRef.Name
	return append(errs, check.Invalid(backupPath.Child("s3", "credentialsSecretRef", "name"), secret, validation.IsDNS1123Subdomain(secret)...)...)
}

func checkSchedule(path *field.Path, schedule string) field.ErrorList {
	if _, err := backup.ParseSchedule(schedule); err != nil {
		return check.Invalid(path, schedule, "invalid cron expression: "+err.Error())
	}
	return nil
}

func warnOfShorterRetention(old, central *v1alpha1.OVNCentral) admission.Warnings {
	before, after := old.Spec.Backup.EffectiveRetentionDays(), central.Spec.Backup.EffectiveRetentionDays()
	if after >= before {
		return nil
	}
	return admission.Warnings{fmt.Sprintf("%s goes from %d to %d: the next backup deletes every snapshot on the volume that is more than %[3]d days old",
		backupPath.Child("retentionDays"), before, after)}
}
