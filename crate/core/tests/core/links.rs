use rand::RngExt;
use zeroshot_core::settings::{Engine, Experiment, Link, Preset, Worlds};

const LINK: &str = "#v=1&experiment=figure-2&prior=0.3&batch=50,100";

fn problems(text: &str) -> String {
    Link::parse(text).unwrap_err().to_string()
}

#[test]
fn a_link_holds_only_what_differs_from_its_preset() {
    let link = Link::parse("prior=.30&seeds=10&batch=50,1e2&experiment=figure-2&a=5").unwrap();
    assert_eq!(link.to_string(), LINK);
    assert_eq!(link.experiment.swept().collect::<Vec<_>>(), ["theta", "batch"]);
    assert_eq!(link.with(["theta=0.5"]).unwrap().experiment.swept().count(), 1);
    for bare in ["", "#", "https://example.org/lab/", "https://example.org/?utm_source=x"] {
        assert_eq!(Link::parse(bare).unwrap().experiment, Experiment::of(Preset::Figure2));
    }
}

#[test]
fn the_defaults_and_presets_of_version_1_never_change() {
    let spelled = "#v=1&experiment=figure-2&series=direct_accuracy,indirect_accuracy,\
        clip_accuracy,vicreg_accuracy,mse,explained_gap,mse_bound,residual_dependence,\
        residual_dependence_as_published&seed=0&seeds=10&engine=auto&theta=0.05:1:10&prior=0.5&a=5\
        &b=6&coupling=0.5&separation=0.7&dim=2&classes=2&prompts=unbiased&monte_carlo_draws=20000\
        &pairs=10000&batch=500&epochs=30&hidden=16&embedding_dim=2&learning_rate=0.01\
        &weight_decay=0.01&clip_scale=100&vicreg_invariance=25&vicreg_variance=25\
        &vicreg_covariance=1&prompt_count=500&pooling=mean&test_images=5000&live_theta=0.5\
        &objective=clip&published=hide";
    assert_eq!(Link::parse(spelled).unwrap().to_string(), "#v=1&experiment=figure-2");
    let custom = "#v=1&theta=0.5&seeds=1\
        &series=direct_accuracy,indirect_accuracy,mse,clip_accuracy,vicreg_accuracy";
    assert_eq!(Link::parse(custom).unwrap().to_string(), "#v=1");
    let prompts = "#v=1&experiment=prompts-per-class&series=direct_accuracy,rule_accuracy,\
        clip_accuracy&seeds=20&world=gaussian&theta=0.8&image_shift=0&image_broadening=0\
        &prompts=unbiased,class-conditional,template,posterior-matching&prompt_shift=1\
        &prompt_spread=1&prompts_per_class=1,2,5,10,20,50,100&top_k=1&screen=why\
        &live_prompts=class-conditional&live_prompts_per_class=20&predictor=indirect&map=prompt_shift";
    for (preset, spelled) in [
        (
            "pair-rates",
            "pairs=250,500,1000,2000,4000,8000,16000&prompt_count=4000&batch=50&seeds=5&filter=tikhonov&regularization=0&prompt_regularization=0&image_bandwidth=1&caption_bandwidth=1&centres=200&live_pairs=1000&learner=conditional_mean",
        ),
        (
            "prompt-rates",
            "prompt_count=30,100,300,1000,3000,10000&pairs=16000&batch=50&seeds=5&live_prompt_count=4000",
        ),
        (
            "embedding-dims",
            "embedding_dim=1,2,3,4,6&seeds=3&barlow_redundancy=1&live_embedding_dim=3&rank=2",
        ),
        ("batches", "batch=8,32,125,500,2000&seeds=3&live_batch=500&steps=0&live_seed=0"),
        ("widths", "embedding_dim=2,3,4,6,8&steps=600&seeds=3"),
        ("batch-sizes", "batch=8,32,125,500,2000&embedding_dim=3&steps=600&seeds=3"),
    ] {
        let link = format!("#v=1&experiment={preset}");
        assert_eq!(Link::parse(&format!("{link}&{spelled}")).unwrap().to_string(), link);
    }
    assert_eq!(Link::parse(prompts).unwrap().to_string(), "#v=1&experiment=prompts-per-class");
}

#[test]
fn links_survive_chat_and_mail() {
    let url = format!("https://example.org/lab/{LINK}");
    let encoded = |text: &str| {
        text.replace('%', "%25").replace('#', "%23").replace('&', "%26").replace('=', "%3D")
    };
    for mangled in [
        format!("{url}."),
        format!("({url})."),
        format!("<{url}>"),
        format!("[the lab]({url})"),
        format!(" {url}\r\n"),
        format!("{url}&utm_source=mail&fbclid=Iw_x"),
        format!("{url}?utm_medium=chat"),
        format!("{url}:~:text=zero"),
        format!("https://example.org/lab/?gclid=1{LINK}"),
        url.replace('#', "?session=7&"),
        url.replace('&', "&amp;"),
        url.replace(',', "%2C"),
        url.replace("prior", "pri\r\n  or"),
        encoded(&url),
        encoded(&encoded(&url)),
        format!("https://mail.example.org/go?url={}&data=05", encoded(&url)),
    ] {
        assert_eq!(
            Link::parse(&mangled).map(|link| link.to_string()),
            Ok(LINK.into()),
            "{mangled}"
        );
    }
}

#[test]
fn bad_input_names_its_cause() {
    for (link, words) in [
        ("thetta=1", "The closest match is theta."),
        ("lr=1&rate=1", "The closest match is learning_rate."),
        ("theta=2", "found \"2\", but expected a number from 0 to 1"),
        ("theta=NaN", "from 0 to 1"),
        ("batch=2.5", "a whole number from 2 to 4096"),
        ("series=clip_acuracy", "The closest match is clip_accuracy"),
        ("theta=0:1", "from:to:count"),
        ("theta=0:1:1000000", "from 2 to 200"),
        ("theta=0.1,0.1", "listed twice"),
        ("pairs=10,000", "Commas separate the values of a list, so write 10000."),
        ("prompts_per_class=1,000", "so write 1000."),
        ("theta=0,5", "so write 0.5."),
        ("prompt_shift=0,05", "so write 0.05."),
        ("learning_rate=0,001", "so write 0.001."),
        ("theta=0.1;0.5", "so write 0.1,0.5."),
        ("theta=0,1;0,5", "so write 0.1,0.5."),
        ("theta=0,1:0,9:5", "so write 0.1:0.9:5."),
        ("seed=12,345", "expected a single value"),
        ("theta=0.1&theta=0.2", "given twice"),
        ("seed=1,2", "To run several seeds, set seeds"),
        ("v=2&theta=1", "newer release"),
        ("v=1&numerics=1&fingerprint=12ab", "cut short"),
    ] {
        assert!(problems(link).contains(words), "{link}: {}", problems(link));
    }
    assert!(problems(&"a".repeat(100_000)).contains("the limit is 16000"));
}

#[test]
fn any_number_of_settings_can_be_swept_but_a_chart_keeps_two() {
    let mut link = Link::parse("theta=0,1&a=1,2&b=1,2&prior=0.3,0.4").unwrap();
    assert_eq!(link.experiment.swept().count(), 4);
    let problems = link.keep_two_axes();
    assert_eq!(link.to_string(), "#v=1&theta=0,1&a=1,2");
    assert!(problems.len() == 2 && problems[0].to_string().contains("at most two settings"));
}

#[test]
fn a_damaged_link_keeps_what_can_be_read() {
    let (link, problems) = Link::read(
        "#v=1&prior=0.3&theta=7&hiden=4&epochs=2&numerics=1&fingerprint=0123456789ab",
        &Worlds::default(),
    );
    assert_eq!(link.to_string(), "#v=1&prior=0.3&epochs=2");
    assert_eq!(problems.len(), 2);
}

#[test]
fn whatever_is_read_is_written_so_that_it_reads_back() {
    let pieces: Vec<&str> = "& & & & = , : # % ? . - é 0 1 1e3 0.5 v=1 theta= theta=0,1 a=1:2:3 \
        b=2,3 batch= experiment=figure-2 pooling=mean,unit-mean series=mse seeds=2"
        .split(' ')
        .collect();
    let mut random = crate::generator();
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let (link, _) = Link::read(&text, &Worlds::default());
        assert_eq!(Link::parse(&link.to_string()), Ok(link), "{text}");
    }
}

#[test]
fn a_verdict_says_whether_results_match_and_why() {
    let link = Link::parse(LINK).unwrap();
    let ran = link.after_run("rows", Engine::Cpu);
    let verdict = |link: &Link, run: &Link| link.verdict(run).map(|v| (v.same, v.message));
    let says = |link: &Link, run: &Link, same: Option<bool>, words: &str| {
        verdict(link, run).is_some_and(|found| found.0 == same && found.1.contains(words))
    };
    let other = link.after_run("other rows", Engine::Cpu);
    let on_gpu = link.after_run("rows", Engine::WebGpu);
    let of_revision = |link: &Link, numerics: u32| {
        let mut link = link.clone();
        link.stamp.as_mut().unwrap().numerics = numerics;
        link
    };
    assert_eq!(verdict(&link, &ran), None);
    assert!(says(&ran, &ran, Some(true), "same results"));
    assert!(says(&other, &ran, Some(false), "edited"));
    assert!(says(&of_revision(&ran, 1), &ran, Some(true), "same results"));
    assert!(says(&of_revision(&other, 1), &ran, Some(false), "was corrected in this release"));
    assert!(says(&of_revision(&other, 99), &ran, Some(false), "newer release"));
    assert!(says(&on_gpu, &on_gpu, None, "not the same rounding"));

    assert_eq!(ran.with(["published=show"]).unwrap().stamp, ran.stamp);
    assert_eq!(ran.with(["prior=0.4"]).unwrap().stamp, None);
}

#[test]
fn what_is_for_the_page_alone_changes_no_experiment() {
    let text = "(https://example.org/%23v=1&amp;theta=0.2&amp;lesson=tour&amp;step=3).";
    assert_eq!(Link::parse(text).unwrap().to_string(), "#v=1&theta=0.2");
    assert_eq!(
        Link::page_options(text),
        [("lesson".into(), "tour".into()), ("step".into(), "3".into())]
    );
}

#[test]
fn typed_text_survives_a_link() {
    for typed in
        ["a photo of a {}.", "food & drink;#1,=?", "100%25 %", " é🙂\n<b>\\ ", "x;", "a:~:b"]
    {
        let link =
            Link::parse("v=1").unwrap().with([format!("templates={typed}").as_str()]).unwrap();
        let posted = format!("(see https://example.org/{link}).");
        assert_eq!(Link::parse(&posted).unwrap().experiment.first().templates, typed);
    }
    let read = |spelled| Link::parse(spelled).unwrap().experiment.first().class_names;
    assert_eq!(read("class_names=red_fox;a~5fb~zz"), "red fox;a_b~zz");
    assert!(problems(&format!("class_names={}", "a".repeat(6001))).contains("the limit is 6000"));

    let defaults = "#v=1&images=emoji&emoji_labels=classes&emoji_captions=real&words_kept=1\
        &emoji_epochs=20&class_names=&templates=";
    assert_eq!(Link::parse(defaults).unwrap().to_string(), "#v=1");
}
