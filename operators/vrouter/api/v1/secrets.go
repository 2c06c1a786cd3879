package v1

// LabelTemplateSecret is "true" on a Secret whose keys the templates and configs of its namespace may use.
const LabelTemplateSecret = "vrouter.kojuro.date/template-secret"

// Reasons that keep a VRouterConfig with secrets from its router.
const (
	// ReasonSecretUnavailable is a Secret or key that is missing, is not labelled, or holds what VyOS cannot.
	ReasonSecretUnavailable = "SecretUnavailable"
	// ReasonSecretChanged is a key that has a newer value than the one which the binding has rolled out to this router.
	ReasonSecretChanged = "SecretChanged"
)
