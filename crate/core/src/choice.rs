//! Enums whose variants have names in links, on the command line and in tables.

/// A type whose values are named by words.
pub trait Choice: Copy + std::fmt::Display {
    /// Every value, in the order in which they are listed to the user.
    fn all() -> Vec<Self>;

    /// The word for each of [`Choice::all`].
    fn words() -> Vec<String> {
        Self::all().iter().map(Self::to_string).collect()
    }
}

/// Declares an enum with a word for each variant.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant,)+
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        impl $crate::Choice for $name {
            fn all() -> Vec<Self> {
                vec![$(Self::$variant,)+]
            }
        }
    };
}
pub(crate) use choice;
