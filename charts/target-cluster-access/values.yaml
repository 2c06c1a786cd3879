# Required: the namespaces in which the operators may act. They must exist.
# List the same ones under the key "namespaces" of the registration Secret.
namespaces: []

# The operators whose rights the account gets.
operators:
  ovn: true
  vrouter: true
