package schema

import (
	"maps"
	"math"
	"net/netip"
)

var (
	anything      = Rule{}
	ipAddress     = address("IP address", netip.Addr.IsValid)
	ipv4Address   = address("IPv4 address", netip.Addr.Is4)
	ipv6Address   = address("IPv6 address", netip.Addr.Is6)
	ipv4Prefix    = network("IPv4 prefix", netip.Addr.Is4)
	ipv6Prefix    = network("IPv6 prefix", netip.Addr.Is6)
	ipHost        = ipRule("IP host", isHost)
	asNumber      = number(1, math.MaxUint32-1)
	hostName      = pattern(`[A-Za-z0-9][-.A-Za-z0-9]*[A-Za-z0-9]`)
	identifier    = pattern(`[-_a-zA-Z0-9.]+`)
	interfaceName = pattern(`(eth|lan|dum)[0-9]+(\.[0-9]+)?|lo`).saying("Invalid interface name")
	description   = single(pattern(`.{0,255}`).saying("Description too long (limit 255 characters)"))
	mtu           = single(number(68, 16000).saying("MTU must be between 68 and 16000"))
)

var root = container(children{
	"interfaces": interfaces(),
	"policy":     policy(),
	"protocols":  container(children{"bgp": bgp().priority(820), "static": static().priority(480)}),
	"service":    service(),
	"system":     system(),
})

func interfaces() *Node {
	link := func(addresses Rule, more children) children {
		all := children{
			"address": list(addresses), "description": description, "disable": flag(), "mtu": mtu,
			"redirect": single(interfaceName),
		}
		maps.Copy(all, more)
		return all
	}
	hostOrDHCP := ipHost.or(oneOf("dhcp", "dhcpv6"))
	ethernetName := pattern(`((eth|lan)[0-9]+|(eno|ens|enp|enx).+)`).saying("Invalid Ethernet interface name")
	return container(children{
		"dummy": tag(pattern(`dum[0-9]+`).saying("Dummy interface must be named dumN"), link(ipHost, nil)).priority(300),
		"ethernet": tag(ethernetName, link(hostOrDHCP, children{
			"hw-id": single(pattern(`([0-9A-Fa-f]{2}:){5}[0-9A-Fa-f]{2}`)),
			"vif":   tag(number(0, 4094).saying("VLAN ID must be between 0 and 4094"), link(hostOrDHCP, nil)),
		})).priority(318),
		"loopback": tag(oneOf("lo").saying("Loopback interface must be named lo"), children{
			"address": list(ipHost), "description": description,
		}).priority(300),
	})
}

func policy() *Node {
	return container(children{
		"prefix-list": tag(identifier, children{
			"description": description,
			"rule": tag(number(1, 65535), children{
				"action": single(oneOf("permit", "deny")), "description": description,
				"ge": single(number(0, 32)), "le": single(number(0, 32)), "prefix": single(ipv4Prefix),
			}),
		}),
	}).priority(200)
}

func static() *Node {
	distance := single(number(1, 255))
	route := func(prefix, nextHop Rule) *Node {
		return tag(prefix, children{
			"blackhole":   container(children{"distance": distance}),
			"description": description,
			"interface":   tag(interfaceName, children{"disable": flag(), "distance": distance}),
			"next-hop":    tag(nextHop, children{"disable": flag(), "distance": distance, "interface": single(interfaceName)}),
		})
	}
	return container(children{"route": route(ipv4Prefix, ipv4Address), "route6": route(ipv6Prefix, ipv6Address)})
}

func bgp() *Node {
	announced := func(prefix Rule) *Node {
		return container(children{
			"network":      tag(prefix, nil),
			"redistribute": container(children{"connected": container(nil), "static": container(nil)}),
		})
	}
	exchanged := container(children{
		"nexthop-self":         container(nil),
		"soft-reconfiguration": container(children{"inbound": flag()}),
	})
	return container(children{
		"address-family": container(children{"ipv4-unicast": announced(ipv4Prefix), "ipv6-unicast": announced(ipv6Prefix)}),
		"neighbor": tag(ipAddress.or(interfaceName), children{
			"address-family": container(children{"ipv4-unicast": exchanged, "ipv6-unicast": exchanged}),
			"description":    description,
			"ebgp-multihop":  single(number(1, 255)),
			"password":       single(anything),
			"remote-as":      single(asNumber.or(oneOf("external", "internal")).saying("Invalid AS number")),
			"shutdown":       flag(),
			"update-source":  single(ipAddress.or(interfaceName)),
		}),
		"parameters": container(children{"log-neighbor-changes": flag(), "router-id": single(ipv4Address)}),
		"system-as":  single(asNumber),
	})
}

func service() *Node {
	return container(children{
		"https": container(children{
			"api": container(children{"keys": container(children{"id": tag(anything, children{"key": single(anything)})})}),
		}).priority(1001),
		"ntp": container(children{
			"allow-client":   container(children{"address": list(ipAddress.or(ipv4Prefix).or(ipv6Prefix))}),
			"listen-address": list(ipAddress),
			"server":         tag(ipAddress.or(hostName), children{"noselect": flag(), "pool": flag(), "prefer": flag()}),
		}).priority(900),
		"snmp": container(children{
			"community": tag(anything, children{"authorization": single(oneOf("ro", "rw"))}),
		}).priority(900),
		"ssh": container(children{
			"disable-password-authentication": flag(),
			"listen-address":                  list(ipAddress),
			"port":                            list(number(1, 65535)),
		}).priority(1000),
	})
}

func system() *Node {
	level := oneOf("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug", "all")
	facility := pattern(`all|auth|authpriv|cron|daemon|kern|lpr|mail|mark|news|syslog|user|uucp|local[0-7]`)
	facilities := children{"facility": tag(facility, children{"level": single(level)})}
	speed := oneOf("1200", "2400", "4800", "9600", "19200", "38400", "57600", "115200")
	return container(children{
		"config-management": container(children{"commit-revisions": single(number(1, 65535))}).priority(400),
		"conntrack": container(children{"modules": container(children{
			"ftp": flag(), "h323": flag(), "nfs": flag(), "pptp": flag(), "sip": flag(), "sqlnet": flag(), "tftp": flag(),
		})}).priority(218),
		"console": container(children{
			"device": tag(pattern(`(ttyS|hvc)[0-9]+`), children{"speed": single(speed)}),
		}).priority(100),
		"domain-name": single(hostName).priority(6),
		"host-name":   single(hostName).priority(5),
		"login":       login().priority(400),
		"name-server": list(ipAddress.or(interfaceName)).priority(400),
		"syslog": container(children{
			"global": container(facilities), "host": tag(ipAddress.or(hostName), facilities),
		}).priority(400),
		"task-scheduler": container(children{"task": tag(anything, children{
			"executable": container(children{"arguments": single(anything), "path": single(anything)}),
			"interval":   single(pattern(`[1-9][0-9]*[mhd]?`)),
		}).priority(999)}),
		"time-zone": single(Rule{accepts: isTimeZone}).priority(100),
	})
}

func login() *Node {
	keyType := pattern(`ssh-(dss|rsa|ed25519)|ecdsa-sha2-nistp(256|384|521)`)
	hash := pattern(`\*|!|\$[156y]\$[a-zA-Z0-9./=$]+`)
	return container(children{
		"banner": container(children{"post-login": single(anything), "pre-login": single(anything)}),
		"user": tag(identifier.saying("Username contains illegal characters"), children{
			"authentication": container(children{
				"encrypted-password": single(hash.saying("Invalid encrypted password")),
				"plaintext-password": single(anything),
				"public-keys":        tag(anything, children{"key": single(pattern(`[A-Za-z0-9+/]+=*`)), "type": single(keyType)}),
			}),
			"full-name": single(pattern(`[^:]*`).saying("Cannot use ':' in full name")),
		}),
	})
}
