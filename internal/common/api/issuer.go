package api

// IssuerRef names a cert-manager issuer.
type IssuerRef struct {
	// Name is the issuer's name.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// Kind is the issuer's kind.
	// +kubebuilder:default=ClusterIssuer
	// +kubebuilder:validation:Enum=Issuer;ClusterIssuer
	// +optional
	Kind string `json:"kind,omitempty"`
}

// Reasons of the condition that reports on a resource's certificates.
const (
	ReasonCertManagerUnavailable = "CertManagerUnavailable"
	ReasonCertificatePending     = "CertificatePending"
	ReasonCertificateError       = "CertificateError"
	ReasonCertificatesIssued     = "CertificatesIssued"
)
