"""A browser's page, which is sent trees and sends back input. A host's guests and the site both use it."""
